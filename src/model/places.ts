/** Everything that sessionctl needs to know about the machine that it runs on. */
export interface Places {
  home: string;
  /** The paths in the variables that move an agent's folders, such as `CLAUDE_CONFIG_DIR`. */
  variables: Environment;
  /** The session in which a client runs the present command, or hook. */
  callingSession?: string;
  /** Each of several agents names a calling session, since one was started from another. */
  hasSeveralCallers?: boolean;
  /** `$PATH`, on which a deletion looks for the agent's program. */
  searchPath?: string;
  configDir: string;
  dataDir: string;
  stateDir: string;
  cacheDir: string;
  /** `$SESSIONCTL_SYSTEM_ROOT`, which is put before the paths of the managed settings. Usually empty. */
  systemRoot: string;
  /** `$SESSIONCTL_LAUNCHER`: a script that printed commands name in place of `sessionctl`. */
  launcher?: string;
  /** `$SESSIONCTL_POLICY` is set, so a command without `--policy` does not use the usual policy. */
  hasPolicyVariable?: boolean;
  host: string;
  /** On macOS: the machine's name from its sharing settings, which no network changes. */
  localHost?: string;
  os: OperatingSystem;
}

export type OperatingSystem = 'linux' | 'macos';
export type Environment = Readonly<Record<string, string | undefined>>;

export type OwnPlaces = Pick<Places, 'home' | 'configDir' | 'dataDir' | 'stateDir' | 'cacheDir'>;

/** The records that must outlast the state folder, which people delete: pins, holds, relinks and the like. */
export const recordsDirOf = ({ dataDir }: Pick<Places, 'dataDir'>): string => `${dataDir}/records`;
