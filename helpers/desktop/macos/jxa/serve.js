const UTF8 = 4;
const RUN_LOOP_SECONDS = 0.01;
const MAX_DISPLAYS = 32;
const server = { hasPosted: false };

/** Answers each line of stdin with a line, until stdin ends. SCRIPTS makes a script anew, so no request sees another's state. */
function run() {
  const displays = attempt(describeDisplays);
  for (let pending = ''; ; ) {
    const data = $.NSFileHandle.fileHandleWithStandardInput.availableData;
    if (Number(data.length) === 0) break;
    const lines = (pending + ObjC.unwrap($.NSString.alloc.initWithDataEncoding(data, UTF8))).split('\n');
    pending = lines.pop();
    for (const line of lines) {
      // NSScreen keeps the displays that it first saw, so only a new osascript can tell of others.
      const answer = attempt(describeDisplays) === displays ? answerTo(JSON.parse(line)) : { stale: true };
      const json = JSON.stringify(answer).replace(/[\u007f-\uffff]/g, escaped);
      $.NSFileHandle.fileHandleWithStandardOutput.writeData($(`${json}\n`).dataUsingEncoding(UTF8));
    }
  }
  // Events still queued when their sender exits can be lost.
  if (server.hasPosted) delay(0.05);
}

function answerTo({ script, request, input }) {
  try {
    return { facts: SCRIPTS[script]()(request, input) };
  } catch (error) {
    return { thrown: String(error) };
  }
}

function escaped(unit) {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** AppKit hears that another app is in front, or another keyboard layout in use, only while the run loop runs. */
function catchUp() {
  $.NSRunLoop.currentRunLoop.runUntilDate($.NSDate.dateWithTimeIntervalSinceNow(RUN_LOOP_SECONDS));
}

function describeDisplays() {
  return JSON.stringify([activeIds(), listScreens()]);
}

/** 32-bit display IDs, in the order by which ffmpeg numbers its screens. */
function activeIds() {
  const [ids, count] = [$.NSMutableData.dataWithLength(4 * MAX_DISPLAYS), $.NSMutableData.dataWithLength(4)];
  callC('CGGetActiveDisplayList', MAX_DISPLAYS, ids.mutableBytes, count.mutableBytes);
  return ObjC.unwrap(ids.base64EncodedStringWithOptions(0));
}
