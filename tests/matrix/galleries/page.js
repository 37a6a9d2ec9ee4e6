// The gallery in HTML, opened as page.html#MODE,ROW,... gallery.py says what a gallery is.
const [mode, ...asked] = location.hash.slice(1).split(',');
const $ = (selector) => document.querySelector(selector);
const numbered = (word, count) => Array.from({ length: count }, (_, index) => `${word} ${index + 1}`);
const tell = (row, value) => console.log(`<<${row} ${{ true: 'on', false: 'off' }[value] ?? value}>>`);
const did = (row, value) => {
  tell(row, value);
  $('#status').textContent = `Did ${value}`;
};

const each = (texts, markup) => texts.map(markup).join('');
const options = (texts) => each(texts, (text) => `<option>${text}</option>`);
const input = (name, attributes) => `<label>${name} <input ${attributes}></label>`;
const doers = (row, texts, role = 'button') =>
  each(texts, (text) => `<button role="${role}" data-does="${row}">${text}</button>`);
const pages = (texts, role) =>
  each(texts, (text, index) => `<button role="${role}" aria-selected="${index === 0}" data-page>${text}</button>`);
const menu = (id, items) => `<div popover role="menu" class="column" id="${id}">${items}</div>`;

const ROWS = {
  button: doers('button', ['Send']),
  toggle: '<button aria-pressed="false">Bold</button>',
  checkbox: '<label><input type="checkbox"> Pinned</label>',
  switch: '<label><input type="checkbox" role="switch"> Wireless</label>',
  radio: each(
    ['Small', 'Medium', 'Large'],
    (text, index) => `<label><input type="radio" name="cup" value="${text}" ${index ? '' : 'checked'}> ${text}</label>`,
  ),
  text: input('Title', 'value="Monday"'),
  password: input('Password', 'type="password"'),
  search: input('Find', 'type="search"'),
  completing: `${input('Town', 'list="towns"')}<datalist id="towns">${options(['Bath Spa', 'Bathgate'])}</datalist>`,
  number: input('Copies', 'type="number" value="1"'),
  date: input('Due', 'type="date" value="2030-01-15"'),
  time: input('Alarm', 'type="time" value="09:05"'),
  slider: input('Volume', 'type="range" value="10"'),
  'drop-down': `<label for="colour">Colour</label> <select id="colour">${options(['Red', 'Green', 'Blue'])}</select>`,
  'long-drop-down': `<label for="port">Port</label> <select id="port">${options(numbered('Pier', 120))}</select>`,
  list: `<select size="5" aria-label="Rows">${options(numbered('Row', 300))}</select>`,
  tree: `<details open><summary>Fruit</summary>${doers('tree', ['Apple', 'Pear'])}</details>`,
  table: `<table><tr><th>Keep<th>Document${each(
    ['Manual', 'Samples', 'Drafts'],
    (text) => `<tr><td><input type="checkbox" name="${text}" aria-label="Keep ${text}"><td>${text}`,
  )}</table>`,
  sorting: `<table><tr><th>${doers('sorting', ['City'])}<tr><td>York<tr><td>Derby<tr><td>Leeds</table>`,
  tabs: `<div role="tablist">${pages(['General', 'Advanced'], 'tab')}</div><p>About General</p>`,
  sidebar: `<nav class="column">${pages(['Display', 'Network'], 'link')}</nav><p>About Display</p>`,
  menu: `<button popovertarget="file" aria-haspopup="menu">File</button>${menu(
    'file',
    `${doers('menu', ['Save'], 'menuitem')}<button role="menuitem" popovertarget="export">Export</button>
     ${menu('export', doers('menu', ['Text', 'Picture'], 'menuitem'))}`,
  )}`,
  'context-menu': `<button data-menu>Photo</button>${menu('actions', doers('context-menu', ['Duplicate', 'Rename'], 'menuitem'))}`,
  popover:
    '<button popovertarget="options">Options</button><div popover id="options"><label><input type="checkbox"> Wrap</label></div>',
  dialog: '<button data-opens="changes">Preferences</button>',
  drawer: '<button data-opens="drawer">Navigate</button>',
  'file-chooser': '<button data-browses>Browse</button><input type="file" hidden>',
  'scroll-down': `<div class="scrolls column">${doers('scroll-down', numbered('Item', 40))}</div>`,
  'scroll-sideways': `<div class="scrolls">${doers('scroll-sideways', numbered('Card', 20))}</div>`,
  'right-to-left': `<div class="scrolls" dir="rtl">${doers('right-to-left', numbered('Tile', 20))}</div>`,
  'fixed-header': `<div class="scrolls column"><header class="panel">Journal</header>${doers('fixed-header', numbered('Entry', 30))}</div>`,
};

for (const row of asked.filter((one) => !ROWS[one])) tell('lacks', row);
$('fieldset').innerHTML = each(asked, (row) => `<div data-row="${row}">${ROWS[row] ?? ''}</div>`);
$('fieldset').disabled = mode === 'disabled';
if (mode === 'covered') $('fieldset').insertAdjacentHTML('beforeend', '<div id="cover" class="panel"></div>');
if (mode === 'dark') document.documentElement.style.colorScheme = 'dark';
if (mode === 'modal') $('#changes').showModal();

const rowOf = (element) => element.closest('[data-row]')?.dataset.row;
addEventListener('input', ({ target }) => {
  const row = rowOf(target);
  if (target.type === 'file') did(row, target.files[0].name);
  else if (row === 'table') tell(row, `${target.name} ${target.checked ? 'on' : 'off'}`);
  else tell(row, target.type === 'checkbox' ? target.checked : target.value);
});
addEventListener('click', ({ target }) => {
  const { does, opens, page, browses } = target.dataset;
  if (target.matches('.panel')) tell(target.id || 'header', 'pressed');
  if (does) did(does, target.textContent);
  if (does && target.role === 'menuitem')
    for (const open of document.querySelectorAll(':popover-open')) open.hidePopover();
  if (does === 'drawer') $('#drawer').close();
  if (opens) $(`#${opens}`).showModal();
  if (browses === '') target.nextElementSibling.click();
  if (target.ariaPressed) {
    target.ariaPressed = target.ariaPressed === 'false';
    tell(rowOf(target), target.ariaPressed);
  }
  if (page === '') {
    for (const other of target.parentNode.children) other.ariaSelected = other === target;
    target.parentNode.nextElementSibling.textContent = `About ${target.textContent}`;
    tell(rowOf(target), target.textContent);
  }
});
addEventListener('contextmenu', (event) => event.preventDefault());
addEventListener('auxclick', ({ target }) => target.matches('[data-menu]') && $('#actions').showPopover());
