/** `sessionctl validate --json` */
export interface ValidateOutput {
  valid: boolean;
  file: string;
  errors: { file: string; line: number; column: number; message: string }[];
}
