/** Everything that sessionctl needs to know about the machine that it runs on. */
export interface Places {
  home: string;
  /** Where named profiles live. */
  profileHome: string;
  /** `$CLAUDE_CONFIG_DIR`. */
  activeProfileDir: string | undefined;
  /** `$CLAUDE_CODE_SESSION_ID`, which the client sets for the commands and hooks that it runs. */
  callingSession?: string;
  configDir: string;
  dataDir: string;
  stateDir: string;
  cacheDir: string;
  /** The folder in which the client makes its temp root. */
  tempDir: string;
  /** The folder in which the client makes its folder of logs. */
  userCacheDir: string;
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
