import { existsSync } from 'node:fs';
import { machine } from 'node:os';
import { join } from 'node:path';
import { type Connection, unlessRefused } from './connection.ts';

/** The wrapper's jar and the folder of its library, on Debian and on Fedora. */
const WRAPPERS: [jar: string, libraries: string][] = [
  ['/usr/share/java/java-atk-wrapper.jar', `/usr/lib/${machine()}-linux-gnu/jni`],
  ['/usr/lib64/java-atk-wrapper/java-atk-wrapper.jar', '/usr/lib64/java-atk-wrapper'],
];
const ASSISTIVE = '-Djavax.accessibility.assistive_technologies=';

/**
 * Makes Swing give its tree, if the Java ATK Wrapper is installed. The paths let any maker's Java find it.
 * Only the "java" command reads this variable, so a program that embeds Java is left alone.
 */
export function javaVariables({ JDK_JAVA_OPTIONS: given = '' }: NodeJS.ProcessEnv): Record<string, string> {
  const found = WRAPPERS.find(([jar, folder]) => existsSync(jar) && existsSync(join(folder, 'libatk-wrapper.so')));
  if (!found || given.includes(ASSISTIVE)) return {};
  const [jar, libraries] = found;
  const options = `-Xbootclasspath/a:${jar} -Dsun.boot.library.path=${libraries} ${ASSISTIVE}org.GNOME.Accessibility.AtkWrapper`;
  return { JDK_JAVA_OPTIONS: `${options} ${given}`.trim() };
}

/** Each of AWT's frames and dialogs has a hidden child that takes its keys. */
export async function isJavaWindow(x: Connection, id: number): Promise<boolean> {
  const classes = await Promise.all(
    (await x.children(id)).map((child) => unlessRefused(x.property(child, 'WM_CLASS'))),
  );
  return classes.some((names) => names?.data.toString().startsWith('Focus-Proxy-Window\0'));
}
