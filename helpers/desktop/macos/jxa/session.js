const ANY_EVENT = 0x2a2a2a2a;

function gather() {
  ObjC.import('CoreServices');
  const systemEvents = $.NSAppleEventDescriptor.descriptorWithBundleIdentifier('com.apple.systemevents');
  return {
    locked: isLocked(),
    // The last argument forbids a prompt.
    automationStatus: attempt(() =>
      callC('AEDeterminePermissionToAutomateTarget', systemEvents.aeDesc, ANY_EVENT, ANY_EVENT, false),
    ),
  };
}
