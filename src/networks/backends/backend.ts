/** What `--backend` names. */
export interface Backend {
  name: string;
  /** Makes it tfjs's back end on this thread, or throws the reason why it cannot be. Called once a thread. */
  start(): Promise<Device>;
  /** The command that adds it. */
  install?: string;
}

export interface Device {
  /** Such as "CPU", or the name of a graphics card. */
  name: string;
  isGpu: boolean;
}
