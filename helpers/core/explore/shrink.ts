/**
 * A short part of the list that still passes the test, found in at most `maxTests` tests. It drops ever smaller runs,
 * so with enough tests no single entry of the answer can be spared. The whole list is taken to pass.
 */
export async function shrink<T>(list: T[], passes: (part: T[]) => Promise<boolean>, maxTests: number): Promise<T[]> {
  let [kept, tests] = [list, 0];
  for (let run = Math.ceil(kept.length / 2); run >= 1; run = run === 1 ? 0 : Math.ceil(run / 2)) {
    for (let from = 0; from < kept.length && run < kept.length && tests < maxTests; tests++) {
      const rest = [...kept.slice(0, from), ...kept.slice(from + run)];
      if (await passes(rest)) kept = rest;
      else from += run;
    }
  }
  return kept;
}
