/** The installed app that has this bundle identifier, name or path, if any has. */
function gather({ bundleId, name, path }) {
  const workspace = $.NSWorkspace.sharedWorkspace;
  const url = bundleId && workspace.URLForApplicationWithBundleIdentifier(bundleId);
  if (url) return { path: url.isNil() ? null : ObjC.unwrap(url.path), bundleId };
  const found = path ?? ObjC.unwrap(workspace.fullPathForApplication(name));
  const bundle = found && $.NSBundle.bundleWithPath(found);
  return bundle && !bundle.isNil() ? { path: found, bundleId: ObjC.unwrap(bundle.bundleIdentifier) } : {};
}
