/** Every error code, with the advice given when the failing step has nothing more specific to say. */
export const ADVICE = {
  invalid_arguments: 'Correct the arguments; --help lists them.',
  invalid_input: 'Correct the named part of the input and run the command again.',
  input_too_large: 'Use a smaller input; docs/limits.md lists the limits.',
  platform_unsupported:
    'Use macOS or an X11 display. On Linux, "seer check NAME -- COMMAND" needs none, and "seer run --detach -- COMMAND" starts a private one for later commands.',
  dependency_missing: 'Run "seer doctor" to see what to install.',
  sandbox_unavailable: 'Run "seer doctor" for the fix.',
  not_ready: 'Open an app window, then run "seer doctor" again.',
  accessibility_required: 'Run "seer doctor" to see which permission to grant.',
  screen_recording_required: 'Run "seer doctor" to see which permission to grant.',
  filesystem_error: 'Check that the path exists and that you may read and write it.',
  subprocess_failed: 'Run "seer doctor" and "seer windows", then try again with a window that is on screen.',
  invalid_subprocess_output: 'Run "seer selftest" and report its table.',
  internal_error: 'This is a fault in Seer. Report it with the output of "seer diagnostics".',
  interrupted: 'Run the command again.',

  image_not_found: 'Check the path, or capture the window first.',
  invalid_image: 'Capture or export the image again as a PNG.',
  image_size_mismatch: 'Restore the window size, or ask a person to approve the new size. --resize compares anyway.',
  image_scale_mismatch: "Capture on a display with the baseline's scale, or pass --resize to compare anyway.",
  stale_capture: 'Capture the window again.',
  upstream_failed: 'Fix the earlier command in the pipe; nothing was checked.',
  baseline_exists: 'With a person\'s approval, replace it with "seer approve" or --update-baseline.',
  faulty_run:
    'Fix the fault and check again. If a person wants this image as the baseline all the same, add --despite-faults.',
  name_collision: 'Rename one of the two checks.',
  run_not_found: 'Run "seer check" first, or pass a run ID that exists.',
  mask_unmatched:
    'Run "seer inspect" to see the names and roles that the window has. If the mask is stored with the baseline, --no-stored-masks leaves it out.',

  window_not_found: 'Run "seer windows" to see what is on screen.',
  window_unavailable: 'Bring the window on screen, run "seer windows" and try again.',
  stale_window: 'Run "seer windows" for the current window ID.',
  window_changed: 'Let the window settle ("seer wait --stable") and try again.',
  window_ambiguous: 'Pick one window with --title or --window-id.',
  window_unsettled: 'Mask the moving part with --ignore-rect or --ignore-element, or raise --timeout.',
  app_exited: 'Read the log, fix the command and run it again.',
  stale_ref: 'Run "seer look" again, and use a ref from its outline.',
  target_covered: 'Close or move what covers it, then try again.',
  app_unresponsive: 'The app is frozen, or busy for longer than a person would wait. Find what blocks its main thread.',
  focus_failed: 'Close whatever holds the keyboard focus and try again; nothing was typed.',
  query_timeout: 'Try again with a longer --timeout.',
  accessibility_timeout: 'The app is busy or frozen. Try again when it responds.',
  accessibility_failed: 'Check that the app is still running, or use --source ocr.',
  ocr_failed: 'Run "seer doctor" to check text recognition.',
  capture_geometry_mismatch: 'Let the window settle on one display and try again.',
  insufficient_evidence: 'Run "seer inspect" to see what could be read; try the other --source or a --region.',
  selector_ambiguous: 'Narrow the control with --role or --region.',

  invalid_evidence: 'Give a result JSON or a run folder that Seer wrote.',
  unsupported_schema: 'Upgrade Seer to read this file.',
  evidence_tampered: 'Do not trust this bundle; run the check again.',
  unsafe_path: 'Use the original bundle, with regular files only.',
  evidence_too_large: 'Share the Markdown report alone, or check a smaller window.',
  output_exists: 'Choose another output path, or remove the old file.',
  suite_empty: 'Check the suite file, the images folder and --only.',
  shard_mismatch: 'Merge each shard once, all from one run of one suite, with the same flags.',
  shard_missing: 'Run the missing shards and merge again.',
  base_unavailable: 'Name a branch, tag or commit that this repository has, or give a ready folder with --base-dir.',
  prepare_failed: 'Fix the build, or the command that --prepare gives.',
  same_files:
    'Start the app from the project, by a relative path such as ./my-app, and build it with --prepare. An installed copy is the same on both sides.',
  not_compared: 'Read the reason of each screen that was not compared.',

  service_unreachable: 'Try again. "seen serve" runs the service where you can read its messages.',
  service_failed: 'Run "seen health" and "seer doctor" to check the service and the desktop.',

  baseline_approval_required: 'Show the result to a person; only they approve a baseline, from a terminal.',
  mcp_invalid_arguments: 'Call seer_help to see the commands and their flags.',
  mcp_unknown_tool: 'Use seer_run or seer_help.',
  mcp_command_timeout: 'Try again, or start the server with a longer --command-timeout.',
  mcp_cli_unavailable: 'Reinstall Seer and restart the server.',
  mcp_invalid_output: 'Run the same command in a terminal to see what it prints.',
} as const;

export type ErrorCode = keyof typeof ADVICE;

export const RETRYABLE: readonly string[] = [
  'not_ready',
  'window_not_found',
  'window_unavailable',
  'stale_window',
  'query_timeout',
  'accessibility_timeout',
  'mcp_command_timeout',
] satisfies ErrorCode[];
