import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { SetupStep, StepResult } from '../../base/contracts/setup.ts';
import { findProgram } from '../../base/program.ts';
import type { Session } from '../../base/session.ts';
import { addToClaude } from './claude.ts';
import { addToCodex } from './codex.ts';
import type { Confirm } from './confirm.ts';
import { addToJsonConfig } from './json-config.ts';
import type { ServerEntry } from './server-entry.ts';

export type Step = 'mcp' | 'skill';

export interface Choices {
  project: boolean;
  /** Replaces the harness's own JSON file. */
  config?: string;
  confirm: Confirm;
}

/** An agent's host program, and where it looks for servers and skills. */
export interface Harness {
  name: SetupStep['harness'];
  title: string;
  /** What it can keep in a project rather than for the user. */
  projectSteps: Step[];
  /** Its servers are in a JSON file that we edit, rather than behind its own CLI. */
  takesConfig: boolean;
  isInstalled(session: Session): boolean;
  addServer(session: Session, entry: ServerEntry, choices: Choices): Promise<StepResult>;
  skillsFolder(project: boolean): string;
  /** Where it used to keep the user's skills, and still reads them. */
  formerSkillsFolder?(): string;
  /** How to name the open project to a server, where it is not the folder that servers start in. */
  projectRoot?(project: boolean): string | undefined;
}

const home = (...parts: string[]): string => join(homedir(), ...parts);

export const HARNESSES: readonly Harness[] = [
  {
    name: 'claude',
    title: 'Claude Code',
    projectSteps: ['mcp', 'skill'],
    takesConfig: false,
    isInstalled: (session) => findProgram(session, 'claude') !== null,
    addServer: (session, entry, { project, confirm }) =>
      addToClaude(session, entry, project ? 'project' : 'user', confirm),
    skillsFolder: (project) =>
      resolve(project ? '.claude' : process.env.CLAUDE_CONFIG_DIR || home('.claude'), 'skills'),
  },
  {
    name: 'codex',
    title: 'Codex',
    projectSteps: ['skill'],
    takesConfig: false,
    isInstalled: (session) => findProgram(session, 'codex') !== null,
    addServer: (session, entry, { confirm }) => addToCodex(session, entry, confirm),
    skillsFolder: (project) => resolve(project ? '.' : home(), '.agents/skills'),
    formerSkillsFolder: () => resolve(process.env.CODEX_HOME || home('.codex'), 'skills'),
  },
  {
    name: 'cursor',
    title: 'Cursor',
    projectSteps: ['mcp', 'skill'],
    takesConfig: true,
    isInstalled: () => [home('.cursor'), '/Applications/Cursor.app'].some(existsSync),
    addServer: (_, entry, { project, config }) =>
      addToJsonConfig(config ?? resolve(project ? '.' : home(), '.cursor/mcp.json'), entry),
    skillsFolder: (project) => resolve(project ? '.' : home(), '.cursor/skills'),
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills this in.
    projectRoot: () => '${workspaceFolder}',
  },
  {
    name: 'antigravity',
    title: 'Antigravity',
    projectSteps: ['mcp', 'skill'],
    takesConfig: true,
    isInstalled: () => [antigravityFolder(false), '/Applications/Antigravity.app'].some(existsSync),
    addServer: (_, entry, { project, config }) =>
      addToJsonConfig(config ?? join(antigravityFolder(project), 'mcp_config.json'), entry),
    skillsFolder: (project) => join(antigravityFolder(project), 'skills'),
    projectRoot: (project) => (project ? process.cwd() : undefined),
  },
];

function antigravityFolder(project: boolean): string {
  return project ? resolve('.agents') : home('.gemini', 'config');
}
