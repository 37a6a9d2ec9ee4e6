/** The window that a press at each point would reach, or 0. Only the window server knows which ones ignore the mouse. */
function gather({ points }) {
  // This connects to the window server, without which the answer is always 0.
  void $.NSApplication.sharedApplication;
  const { height } = listScreens()[0].bounds;
  const idAt = ({ x, y }) => Number($.NSWindow.windowNumberAtPointBelowWindowWithWindowNumber({ x, y: height - y }, 0));
  return { ids: points.map(idAt), locked: isLocked() };
}
