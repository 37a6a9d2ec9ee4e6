import { SeerError } from '../../base/errors.ts';

const PRIVACY = 'System Settings → Privacy & Security';
const SETTINGS = {
  'Screen Recording': 'Screen & System Audio Recording ("Screen Recording" on older systems)',
  Accessibility: 'Accessibility ("Device Control and Data Access" from macOS 27)',
} as const;

const APP_NAMES: Record<string, string> = {
  'com.apple.Terminal': 'Terminal',
  'com.apple.dt.Xcode': 'Xcode',
  'com.github.wez.wezterm': 'WezTerm',
  'com.googlecode.iterm2': 'iTerm',
  'com.microsoft.VSCode': 'Visual Studio Code',
  'com.mitchellh.ghostty': 'Ghostty',
  'com.todesktop.230313mzl4w4u92': 'Cursor',
  'dev.warp.Warp-Stable': 'Warp',
  'dev.zed.Zed': 'Zed',
  'net.kovidgoyal.kitty': 'kitty',
  'org.alacritty': 'Alacritty',
};

/** macOS gives permissions to the app at the root of the process tree, never to Seer or Node. */
export function responsibleApp(env: NodeJS.ProcessEnv): string {
  if (env.SSH_CONNECTION) return '/usr/libexec/sshd-keygen-wrapper (the SSH server)';
  // Launch Services sets this for each app it opens, and children inherit it.
  const bundleId = env.__CFBundleIdentifier;
  if (bundleId) return APP_NAMES[bundleId] ?? `the app that runs Seer (${bundleId})`;
  return 'the terminal or editor that runs Seer';
}

/** Codex sets this for the commands that it runs in its sandbox, which denies them the window server. */
export function noSession(env: NodeJS.ProcessEnv): SeerError {
  if (env.CODEX_SANDBOX)
    return new SeerError('platform_unsupported', "Codex's sandbox keeps Seer from the Mac's windows", {
      nextAction: "Ask to run this command outside the sandbox, with escalated permissions, or use Seer's MCP tools.",
    });
  return new SeerError('platform_unsupported', 'this user has no graphical session on the Mac', {
    nextAction: "Log in at the Mac's screen as the user who runs Seer, and leave that session open.",
  });
}

export function howToGrant(permission: keyof typeof SETTINGS, env: NodeJS.ProcessEnv): string {
  const restart = env.SSH_CONNECTION ? 'log in again' : 'quit and reopen that app';
  return `In ${PRIVACY} → ${SETTINGS[permission]}, turn on ${responsibleApp(env)}, then ${restart}.`;
}

export function howToGrantAutomation(env: NodeJS.ProcessEnv): string {
  return `In ${PRIVACY} → Automation, turn on System Events under ${responsibleApp(env)}.`;
}

export function screenRecordingRequired(env: NodeJS.ProcessEnv): SeerError {
  const message = `${responsibleApp(env)} lacks the Screen Recording permission, without which macOS hides other apps' windows`;
  return new SeerError('screen_recording_required', message, { nextAction: howToGrant('Screen Recording', env) });
}

export function accessibilityRequired(env: NodeJS.ProcessEnv): SeerError {
  return new SeerError('accessibility_required', `${responsibleApp(env)} lacks the Accessibility permission`, {
    nextAction: howToGrant('Accessibility', env),
  });
}

/** Apple event errors: the user said no, or could not be asked. */
const AUTOMATION_ERRORS: readonly unknown[] = [-1743, -1744];
/** System Events' two ways of saying "not allowed assistive access". */
const ASSISTIVE_ERRORS: readonly unknown[] = [-1719, -25211];

/** Null if the error is not about a permission. */
export function systemEventsRefusal(error: number | null, env: NodeJS.ProcessEnv): SeerError | null {
  if (ASSISTIVE_ERRORS.includes(error)) return accessibilityRequired(env);
  if (!AUTOMATION_ERRORS.includes(error)) return null;
  const message = `Accessibility alone did not serve, and ${responsibleApp(env)} lacks Automation → System Events`;
  return new SeerError('accessibility_required', message, { nextAction: howToGrantAutomation(env) });
}
