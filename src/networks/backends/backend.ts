/** What `--backend` names. */
export interface Backend {
  name: string;
  /** The optional packages that it needs. */
  packages: string[];
  /** Defaults for variables that its native library reads. Only the main thread can set those. */
  environment?: Record<string, string>;
  /** Makes it tfjs's back end on this thread, or throws the reason why it cannot be. Called once a thread. */
  start(): Promise<Device>;
}

export interface Device {
  /** Such as "CPU", or the name of a graphics card. */
  name: string;
  isGpu: boolean;
}
