import type { Size } from '../../base/geometry.ts';
import type { Session } from '../../base/session.ts';
import type { Image } from '../../core/image/image.ts';
import type { ProcessEntry, ProcessTable } from '../processes/tables.ts';
import type { Answer, Own } from './answer-log.ts';
import type { Desktop, Diagnosis, Problem, TextLine, TextRequest } from './desktop.ts';
import type { PrivateDesktop } from './environment.ts';
import type { Sandbox } from './sandbox.ts';

/** What differs between systems and needs no connection to a desktop. A back end is this and the `Desktop` that it opens. */
export interface Backend {
  /** Connects to the desktop that the session's environment describes. The caller closes it. */
  open(session: Session): Promise<Desktop>;
  /** The lock that a command holds while it drives the session's desktop. */
  openInputLock(session: Session): Promise<Lock>;
  /** Absent where apps can run only on the user's own desktop. */
  isolation?: Isolation;
  sandbox?: Sandbox;
  processes: ProcessTable;
  /** An app that Seer starts may or may not come up active, and draws differently for it. */
  launchesInactive?: boolean;
  /** Adapts an app's command to the way in which this system starts programs. */
  prepareLaunch?(session: Session, command: string[], mark: string): Promise<Launch>;
  /** Where an app's settings lie outside its home: puts them back after the work, even if Seer is killed. */
  keepSettings?<T>(session: Session, command: string[], work: (notice: NoticeProcesses) => Promise<T>): Promise<T>;
  /** Of the answers that a self-test logged, those about its own windows, with nothing else left in them. */
  ownAnswers?(answers: Answer[], own: Own): Promise<Answer[]>;
  /** The programs that can record the screen, the usual one first. */
  recorders: readonly ('screencapture' | 'ffmpeg')[];
  /** The command that installs ffmpeg. */
  ffmpegInstall: string;
  /** The variables through which a program finds the desktop, if it needs any. */
  desktopVariables: readonly string[];
  /** What `doctor` can tell with no desktop to ask. */
  diagnoseOffline(session: Session): Pick<Diagnosis, 'canReadText' | 'problems'>;
  /** As the desktop's own, for pictures from files. */
  readText(session: Session, image: Image, request: TextRequest): Promise<TextLine[]>;
  /** Prepares a fresh home, and gives the variables that make a program look the same on every machine. */
  cleanVariables(session: Session, home: string): Promise<NodeJS.ProcessEnv>;
  /** Absent where apps take the size of their text from no setting. */
  textScale?: TextScale;
  clock: {
    /** What a sandbox must let the program read for that. */
    files?(): string[];
    /** The variables that stop a program's clock at a local time; undefined if that cannot be done here. */
    variables(time: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv | undefined;
    /** Why it cannot. */
    lack: string;
  };
  /** The fields of a suite that start this command in a dark theme. */
  darkVariant(command: string[]): { command?: string[]; env?: Record<string, string> };
  /** The self-test's window has a menu bar, a check box, a drop-down and something to scroll. */
  sampleHasControls: boolean;
  /** Shows the self-test's window, for as long as `lifetimeSeconds` at most. */
  sampleApp(sample: Sample): { command: string[]; env?: NodeJS.ProcessEnv; installHint: string };
  /** Where the platform expects what can be made again. */
  cacheFolder(env: NodeJS.ProcessEnv, home: string): string;
  seenFolders(env: NodeJS.ProcessEnv, home: string): SeenFolders;
}

/** To be told an app's processes as they appear, since a command need not say which app it starts. */
export type NoticeProcesses = (pids: Set<number>) => Promise<void>;

export interface TextScale {
  /** Prepares a fresh home, and gives what starts the command with its text this many times as large. */
  enlarge(session: Session, factor: number, home: string, command: string[]): Promise<ScaledStart>;
  /** Why the app with these processes does not follow that; undefined if it does. */
  lack(factor: number, pids: number[]): Promise<string | undefined>;
}

export interface ScaledStart {
  command: string[];
  env: NodeJS.ProcessEnv;
}

/** It is freed by closing it, or by the death of its holder. */
export interface Lock {
  tryTake(): Promise<boolean>;
  close(): Promise<void>;
}

export interface Launch {
  command: string[];
  /** Picks the app from among all processes, where the system starts it outside the command's family. */
  adopt?(table: ProcessEntry[]): number | undefined;
}

/** Invisible desktops that Seer starts for an app. */
export interface Isolation {
  hasDisplay(env: NodeJS.ProcessEnv): boolean;
  problems(session: Session): Problem[];
  /** Runs the work on a desktop of its own, and ends everything on that desktop afterwards. */
  within<T>(session: Session, wish: DesktopWish, work: (session: Session) => Promise<T>): Promise<T>;
  /** Starts a desktop that outlives this process, provided that `record` succeeds. */
  startLasting(session: Session, wish: DesktopWish, record: (desktop: PrivateDesktop) => void): Promise<PrivateDesktop>;
  /** Ends everything on the desktop that was started in this folder, even if the folder is gone. */
  stop(session: Session, folder: string): Promise<void>;
}

export interface DesktopWish {
  size?: Size;
  /** It is for one app in a sandbox, whose home and files go in the folder that its variable SEER_SANDBOX names. */
  sandboxed?: boolean;
}

/** A window with a label, an empty text field and an enabled button. */
export interface Sample {
  title: string;
  label: string;
  button: string;
  /** Shows the system's file chooser instead, and prints the path that it is given. */
  asksForFile?: boolean;
  /** Where the system keeps an app's preferences: counts its launches there, and adds the count to the label. */
  countsLaunches?: boolean;
  /** With `sampleHasControls`: a second window over its middle. An overlay is a panel that ignores the mouse. */
  over?: 'sheet' | 'panel' | 'overlay';
  lifetimeSeconds: number;
}

/** Where the platform expects the capture service to keep things. */
export interface SeenFolders {
  socket: string;
  captures: string;
  /** The program that shows a folder. */
  opener: string;
  /** The longest socket path that the system takes. */
  maxSocketBytes: number;
}
