// Builds elements. Strings only ever become text nodes, so no stored text can become markup.
import { query } from './api.js';

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...present(children));
  return element;
}

export const present = children => children.flat(Infinity).filter(child => child || child === 0);

/** el('a.badge.good', { href, click: listener }, 'text') */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split('.');
  return fill(document.createElement(tag), { class: classes.join(' ') || undefined, ...attributes }, children);
}

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

export const href = (page, values = {}) => `#/${page}${query(values) && '?'}${query(values)}`;

export const number = value => value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 2 : 0 });

export const plural = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;

export function duration(seconds) {
  const [size, unit] = [[86400, 'd'], [3600, 'h'], [60, 'min']].find(([size]) => seconds >= 2 * size) ?? [1, 's'];
  return `${Math.max(0, Math.round(seconds / size))} ${unit}`;
}

/** In the reader's zone, with UTC as the tooltip. */
export const time = iso => iso && el('time', { datetime: iso, title: iso }, new Date(iso).toLocaleString('sv'));

export const badge = (text, tone = text) => el(`span.badge.${tone}`, {}, text.replace('_', ' '));

export const clip = text => text && el('span.clip', { title: text }, text);

/** Ids of one moment begin alike, so the end tells them apart. */
export const eventLink = id => id && el('a', { href: href(`events/${id}`), title: id }, el('code', {}, `…${id.slice(-8)}`));

export const heading = (title, ...rest) => el('div.row', {}, el('h1', {}, title), rest);

export function table(columns, items, whenEmpty) {
  if (!items.length) return el('div.card', {}, el('p.empty', {}, whenEmpty));
  return el('div.card.flush', {}, el('table', {},
    el('thead', {}, el('tr', {}, Object.keys(columns).map(title => el('th', { scope: 'col' }, title)))),
    el('tbody', {}, items.map(item => el('tr', {}, Object.values(columns).map(cell => el('td', {}, cell(item))))))));
}

export const pager = (name, values, page) => (page.next || values.after) && el('div.row', {},
  values.after && el('a', { href: href(name, { ...values, after: '' }) }, '← First page'),
  page.next && el('a.end', { href: href(name, { ...values, after: page.next }) }, 'Next page →'));

export const field = (label, control) => el('label', {}, label, control);

export const form = (selector, submitted, ...children) => el(`form${selector}`, {
  submit(event) {
    event.preventDefault();
    submitted(Object.fromEntries(new FormData(event.target)));
  },
}, children);

export const refresh = () => dispatchEvent(new Event('refresh'));

export function go(target) {
  if (location.hash === target) refresh();
  else location.hash = target;
}
