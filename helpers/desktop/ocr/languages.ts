import { SeerError } from '../../base/errors.ts';
import { installCommand } from '../common/packages.ts';

// Intl turns each of these into its two-letter tag, which lets "--lang de-DE" work as it does on macOS.
const COMMON_PACKS: string[] =
  `afr ara ben bul cat ces dan deu ell eng est eus fas fin fra heb hin hrv hun ind isl ita jpn
  kor lav lit msa nld nor pol por ron rus slk slv spa srp swe tam tel tha tur ukr urd vie`.split(/\s+/);

/** Tesseract's names for the languages asked for, which may be its own names or tags such as "ru" and "zh-Hant". */
export function choosePacks(languages: string[], installed: string[]): string[] {
  const fallback = installed.includes('eng') || installed.length === 0 ? 'eng' : installed[0]!;
  const packs = languages.length === 0 ? [fallback] : languages.map((typed) => packFor(typed, installed));
  const missing = packs.filter((pack) => !installed.includes(pack));
  if (missing.length === 0) return [...new Set(packs)];
  const packages = missing.filter((pack) => /^[a-z]{3}(_[a-z]+)*$/.test(pack)).map((pack) => ({ language: pack }));
  throw new SeerError(
    'dependency_missing',
    `tesseract has no language pack for ${missing.map((pack) => JSON.stringify(pack)).join(', ')}; it has ${installed.join(', ') || 'none'}`,
    {
      nextAction:
        packages.length > 0
          ? `Install it: ${installCommand(packages)}`
          : 'Give --lang a tag such as de, or a pack such as deu.',
    },
  );
}

function packFor(typed: string, installed: string[]): string {
  const exact = installed.find((pack) => pack.toLowerCase() === typed.toLowerCase());
  if (exact) return exact;
  const locale = /^chi_/i.test(typed) ? undefined : localeOf(typed);
  if (locale?.language === 'zh') return locale.maximize().script === 'Hant' ? 'chi_tra' : 'chi_sim';
  const named = locale && [...COMMON_PACKS, ...installed].find((pack) => localeOf(pack)?.language === locale.language);
  return named ?? typed.toLowerCase();
}

function localeOf(tag: string): Intl.Locale | undefined {
  try {
    return new Intl.Locale(tag.replaceAll('_', '-'));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return undefined;
  }
}
