/** The ffmpeg arguments that turn its input into a GIF. A palette for each frame lets ffmpeg stream them. */
export function gifArguments(maxWidthPx: number): string[] {
  const graph =
    `scale='min(${maxWidthPx},iw)':'max(1,round(ih*ow/iw))':flags=lanczos,split[frames][colours];` +
    '[colours]palettegen=stats_mode=single[palette];[frames][palette]paletteuse=new=1:dither=none';
  return ['-filter_complex', graph, '-gifflags', '0'];
}
