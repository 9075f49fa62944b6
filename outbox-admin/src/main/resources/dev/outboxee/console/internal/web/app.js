// Shows the page that the address names, and keeps it fresh.
import { get, user } from './api.js';
import { audit } from './audit.js';
import { deadLetters } from './dead.js';
import { el, go, href, present } from './dom.js';
import { endpoints } from './endpoints.js';
import { event } from './event.js';
import { overview } from './overview.js';
import { search } from './search.js';

const PAGES = { '': overview, search, events: event, 'dead-letters': deadLetters, endpoints, audit };
const main = document.querySelector('main');
const find = document.getElementById('find');
let latest = 0;
let shown;

const focusable = () => [...main.querySelectorAll('a, button, input, select, [tabindex]')];

async function show(arrived) {
  const turn = ++latest;
  const [path, query] = location.hash.slice(2).split('?');
  const [name, id] = path.split('/');
  const page = Object.hasOwn(PAGES, name) ? PAGES[name] : overview;
  const content = await page(Object.fromEntries(new URLSearchParams(query)), id)
    .catch(error => [el('p.card', { role: 'alert' }, error.message)]);
  const fresh = el('div', {}, present(content));
  if (turn !== latest || (!arrived && fresh.textContent === shown)) return;
  shown = fresh.textContent;
  const focused = focusable().indexOf(document.activeElement);
  main.replaceChildren(...fresh.childNodes);
  document.title = `${main.querySelector('h1')?.textContent ?? 'Error'} · Outbox`;
  for (const link of document.querySelectorAll('nav a')) link.ariaCurrent = link.hash === `#/${name}` ? 'page' : null;
  if (arrived) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  } else {
    focusable()[focused]?.focus({ preventScroll: true });
  }
}

find.addEventListener('submit', submit => {
  submit.preventDefault();
  // A key may be a UUID of version 7 too, as every event's id is.
  const text = find.text.value.trim();
  const tryId = /^[0-9a-f]{8}-[0-9a-f]{4}-7/i.test(text)
    ? get(`events/${encodeURIComponent(text)}`).then(() => true, () => false)
    : Promise.resolve(false);
  tryId.then(known => go(known ? href(`events/${text}`) : href('search', { key: text })));
  find.reset();
});

addEventListener('keydown', key => {
  if (key.key === '/' && !key.target.closest('input, textarea, select, dialog')) {
    key.preventDefault();
    find.text.focus();
  }
});
addEventListener('hashchange', () => show(true));
addEventListener('refresh', () => show(false));
setInterval(() => {
  const live = !/^#\/(search|endpoints)/.test(location.hash);
  if (live && !document.hidden && !document.querySelector('dialog') && getSelection().isCollapsed) show(false);
}, 3000);

document.getElementById('user').textContent = user.operator ? user.name : `${user.name} (read only)`;
show(true);
