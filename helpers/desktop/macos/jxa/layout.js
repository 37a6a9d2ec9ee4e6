/** What each key types with each set of flags, on the layout that is in use. No event is posted. */
function gather({ codes, flagSets }) {
  catchUp();
  const textOf = (code, flags) => {
    const event = $.CGEventCreateKeyboardEvent($(), code, true);
    $.CGEventSetFlags(event, flags);
    return ObjC.unwrap($.NSEvent.eventWithCGEvent(event).characters) ?? '';
  };
  const settings = () => $.NSUserDefaults.alloc.initWithSuiteName('com.apple.HIToolbox');
  return {
    texts: attempt(() => flagSets.map((flags) => codes.map((code) => textOf(code, flags)))),
    name: attempt(() => ObjC.unwrap(settings().stringForKey('AppleCurrentKeyboardLayoutInputSourceID'))),
  };
}
