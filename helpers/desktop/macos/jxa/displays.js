function gather(request) {
  return { screens: listScreens(), activeIdsBase64: request.activeIds ? activeIds() : undefined };
}
