/** What Accessibility says each window is; null where it does not say. */
function gather({ windows, timeoutSeconds }) {
  const hungApps = new Set();
  const natureOf = (window) => {
    if (hungApps.has(window.pid)) return null;
    const [element, rival] = findWindows(appElement(window.pid, timeoutSeconds), window).value ?? [];
    if (patience.hung) hungApps.add(window.pid);
    if (!element || rival) return null;
    const names = ['AXRole', 'AXSubrole', 'AXTitle', 'AXModal'];
    prefetch(element, [...names, 'AXParent']);
    const [role, subrole, title, modal] = names.map((name) => scalar(element, name).value);
    const parent = role === 'AXWindow' ? null : attribute(element, 'AXParent').value;
    return role ? { role, subrole, title, modal, parent: parent ? windowIdOf(parent) : null } : null;
  };
  return { natures: windows.map(natureOf) };
}
