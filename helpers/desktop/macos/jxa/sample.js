const REGULAR_APP = 0;
const TITLED_AND_RESIZABLE = 9;
const CHECK_BOX = 3;
const BUFFERED = 2;
const ACCEPTED = 1;
const FLOATING = 3;

function run([request]) {
  return JSON.stringify(show(JSON.parse(request)));
}

/** Shows the self-test's window until the process is killed, or its time is up. */
function show({ title, label, button, asksForFile, countsLaunches, over, lifetimeSeconds }) {
  const app = $.NSApplication.sharedApplication;
  app.setActivationPolicy(REGULAR_APP);
  if (asksForFile) return askForFile(app, title);
  const window = newWindow(title, 420, 220);

  const text = $.NSTextField.labelWithString(countsLaunches ? `${label} ${countLaunch()}` : label);
  text.font = $.NSFont.systemFontOfSize(20);
  text.frame = $.NSMakeRect(20, 115, 380, 30);
  const field = $.NSTextField.alloc.initWithFrame($.NSMakeRect(20, 70, 380, 26));
  const push = $.NSButton.alloc.initWithFrame($.NSMakeRect(280, 20, 120, 32));
  push.title = button;
  push.toolTip = 'Ends nothing';
  const box = $.NSButton.alloc.initWithFrame($.NSMakeRect(20, 24, 110, 24));
  box.setButtonType(CHECK_BOX);
  box.title = 'Remember';
  const choice = $.NSPopUpButton.alloc.initWithFramePullsDown($.NSMakeRect(140, 24, 120, 26), false);
  for (const option of ['Red', 'Blue']) choice.addItemWithTitle(option);
  app.mainMenu = menuBar();
  for (const view of [text, field, push, box, choice, scrollingArea()]) window.contentView.addSubview(view);

  // A method without arguments is called by naming it.
  void window.center;
  window.makeKeyAndOrderFront($());
  // AppKit would focus the field, whose caret fades in and out and whose focus ring is animated.
  window.makeFirstResponder($());
  if (over) putOver(window, over, newWindow(`${title} ${over}`, 200, 80));
  app.activateIgnoringOtherApps(true);
  app.performSelectorWithObjectAfterDelay('terminate:', $(), lifetimeSeconds);
  void app.run;
  return {};
}

function newWindow(title, width, height) {
  const frame = $.NSMakeRect(0, 0, width, height);
  const window = $.NSWindow.alloc.initWithContentRectStyleMaskBackingDefer(
    frame,
    TITLED_AND_RESIZABLE,
    BUFFERED,
    false,
  );
  window.title = title;
  return window;
}

function putOver(window, kind, other) {
  if (kind === 'sheet') return window.beginSheetCompletionHandler(other, () => {});
  other.level = FLOATING;
  other.ignoresMouseEvents = kind === 'overlay';
  void other.center;
  other.orderFront($());
}

function countLaunch() {
  const preferences = $.NSUserDefaults.standardUserDefaults;
  const count = Number(preferences.integerForKey('SeerLaunches')) + 1;
  preferences.setIntegerForKey(count, 'SeerLaunches');
  return count;
}

function askForFile(app, title) {
  const panel = $.NSOpenPanel.openPanel;
  panel.title = title;
  app.mainMenu = menuBar();
  app.activateIgnoringOtherApps(true);
  return { path: panel.runModal === ACCEPTED ? panel.URL.path.js : null };
}

/** It opens at its bottom, so the label at its top is out of view. */
function scrollingArea() {
  const area = $.NSScrollView.alloc.initWithFrame($.NSMakeRect(20, 155, 380, 50));
  const page = $.NSView.alloc.initWithFrame($.NSMakeRect(0, 0, 380, 130));
  const label = $.NSTextField.labelWithString('Far away');
  label.frame = $.NSMakeRect(0, 105, 200, 20);
  page.addSubview(label);
  area.documentView = page;
  return area;
}

/** A field answers to Cmd+A only through a menu item. The first menu is the app's own. */
function menuBar() {
  const bar = $.NSMenu.alloc.initWithTitle('');
  for (const title of ['Self-test', 'Edit', 'Other']) {
    const menu = $.NSMenu.alloc.initWithTitle(title);
    // Select All is enabled even while no field has the focus. AppKit finds out that nothing answers Never when its menu opens.
    menu.autoenablesItems = title !== 'Edit';
    if (title === 'Edit') menu.addItemWithTitleActionKeyEquivalent('Select All', 'selectAll:', 'a');
    if (title === 'Other') menu.addItemWithTitleActionKeyEquivalent('Never', 'seerNever:', '');
    const item = $.NSMenuItem.alloc.init;
    item.title = title;
    item.submenu = menu;
    bar.addItem(item);
  }
  return bar;
}
