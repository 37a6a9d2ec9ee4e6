// The demo's app on macOS: osascript -l JavaScript cafe.js.
ObjC.import('Cocoa');

const REGULAR_APP = 0;
const TITLED = 1;
const BUFFERED = 2;
const CHECK_BOX = 3;
const TRUNCATE_TAIL = 4;

// biome-ignore lint/correctness/noUnusedVariables: osascript calls it
function run() {
  const app = $.NSApplication.sharedApplication;
  app.setActivationPolicy(REGULAR_APP);
  const cafe = column($.NSWindow, 'Cafe', [label('Two flat whites'), label('One croissant'), checkBox('Take away')]);
  const receipt = label('We will email you a receipt');
  receipt.lineBreakMode = TRUNCATE_TAIL;
  const payment = column($.NSPanel, 'Payment', [label('Total 12.50'), checkBox('Add a tip'), receipt]);
  app.mainMenu = menuBar(payment);
  cafe.makeKeyAndOrderFront($());
  app.activateIgnoringOtherApps(true);
  // A method without arguments is called by naming it.
  void app.run;
}

function column(kind, title, views) {
  const window = kind.alloc.initWithContentRectStyleMaskBackingDefer(
    $.NSMakeRect(0, 0, 260, 130),
    TITLED,
    BUFFERED,
    false,
  );
  window.title = title;
  for (const [row, view] of views.entries()) {
    view.frame = $.NSMakeRect(16, 90 - 32 * row, 228, 22);
    window.contentView.addSubview(view);
  }
  void window.center;
  return window;
}

function label(text) {
  return $.NSTextField.labelWithString(text);
}

function checkBox(title) {
  const box = $.NSButton.alloc.init;
  box.setButtonType(CHECK_BOX);
  box.title = title;
  return box;
}

/** The first menu is the app's own. */
function menuBar(payment) {
  const bar = $.NSMenu.alloc.initWithTitle('');
  for (const title of ['Cafe', 'Order']) {
    const menu = $.NSMenu.alloc.initWithTitle(title);
    if (title === 'Cafe') menu.addItemWithTitleActionKeyEquivalent('Quit', 'terminate:', 'q');
    else menu.addItemWithTitleActionKeyEquivalent('Pay…', 'makeKeyAndOrderFront:', '').target = payment;
    const item = $.NSMenuItem.alloc.init;
    item.title = title;
    item.submenu = menu;
    bar.addItem(item);
  }
  return bar;
}
