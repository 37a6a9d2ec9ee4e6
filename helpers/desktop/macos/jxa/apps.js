function gather({ pids }) {
  return { apps: describeApps(pids) };
}
