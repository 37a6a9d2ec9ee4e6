// What the keys with the codes 0 to 50 type, from Apple's layouts. "¤" is a dead key, or one that types no character.
const US = {
  plain: "asdfhgzxcv§bqweryt123465=97-80]ou[ip\nlj'k;\\,/nm.\t `",
  shift: 'ASDFHGZXCV±BQWERYT!@#$^%+(&_*)}OU{IP\nLJ"K:|<?NM>\t ~',
};
const LAYOUTS = {
  US,
  French: {
    plain: 'qsdfhgwxcv@bazeryt&é"\'§(-çè)!à$ou¤ip\nljùkm¤;=n,:\t <',
    shift: 'QSDFHGWXCV#BAZERYT123465_97°80*OU¤IP\nLJ%KM£.+N?/\t >',
    option: '‡Ò∂ƒÌﬁ‹≈©◊•ßæÂê®Ú†¤ë“‘¶{—Ç«}¡ø€œºôîπ\n¬ÏÙÈµ@…≠¤∞÷\t ≤',
  },
  Russian: {
    plain: 'фывапрячсм>ийцукне123465=97-80ъщгхшз\nдоэлжёб/тью\t ]',
    shift: 'ФЫВАПРЯЧСМ<ИЙЦУКНЕ!"№%,:+(._;)ЪЩГХШЗ\nДОЭЛЖЁБ?ТЬЮ\t [',
    command: US.plain,
  },
  'DVORAK-QWERTYCMD': {
    plain: "aoeudi;qjk§x',.pfy123465]97[80=rg/cl\nnh-ts\\wzbmv\t `",
    shift: 'AOEUDI:QJK±X"<>PFY!@#$^%}(&{*)+RG?CL\nNH_TS|WZBMV\t ~',
    command: US.plain,
  },
};
const CONTROLS = { 51: '\b', 53: '\x1b' };
export const [SHIFT, OPTION, COMMAND] = [0x20000, 0x80000, 0x100000];

export function textOfKey(name = 'US', code: number, flags = 0): string {
  const { plain, shift, option = '', command = plain } = LAYOUTS[name];
  const keys = flags & COMMAND ? command : flags & OPTION ? option : flags & SHIFT ? shift : plain;
  return CONTROLS[code] ?? keys[code]?.replace('¤', '') ?? '';
}
