// Each destination's backlog, throughput and drain estimate.
import { get } from './api.js';
import { backlog, controls, state } from './destination.js';
import { duration, el, heading, href, number, plural, svg, time } from './dom.js';

const SLOT_SECONDS = 30;

const figure = (selector, value, label, link) =>
  el(`${link ? 'a' : 'div'}.figure${selector}`, { href: link }, el('b', {}, value), el('span', {}, label));

/** Stacked bars, one for each half minute. */
function chart(title, samples, series, format) {
  const peak = Math.max(...samples.map(sample => series.reduce((sum, name) => sum + sample[name], 0)));
  const bars = samples.map((sample, slot) => {
    let top = 100;
    return series.filter(name => sample[name]).map(name => {
      const height = 96 * sample[name] / peak;
      top -= height;
      return svg('rect', { class: name, x: slot * 10 + 1, width: 8, y: top, height },
        svg('title', {}, `${new Date(sample.at).toLocaleTimeString('sv')}: ${format(sample[name])} ${name}`));
    });
  });
  const summary = `peak ${format(peak)}`;
  return el('figure', {},
    el('figcaption', {}, el('span', {}, title), el('span', {}, summary)),
    svg('svg', { viewBox: `0 0 ${samples.length * 10} 100`, preserveAspectRatio: 'none', role: 'img', 'aria-label': `${title}, ${summary}` }, bars),
    el('div.axis', {}, el('span', {}, `${samples.length * SLOT_SECONDS / 60} min ago`), el('span', {}, 'now')));
}

const age = (oldest, now) => (oldest ? duration((Date.parse(now) - Date.parse(oldest)) / 1000) : '–');

function card({ destination, perSecond, drainSeconds, samples }, countedAt) {
  const { name, kind, topics, depth } = destination;
  const search = status => href('search', { destination: name, status });
  const drain = !backlog(depth) ? '–' : drainSeconds === undefined ? 'held up' : duration(drainSeconds);
  return el('section.card', { 'aria-label': name },
    el('div.row', {},
      el('h2', {}, el('a', { href: search() }, name)),
      state(destination),
      el('span.soft', {}, [kind, topics.join(', '), depth.scheduled && `${number(depth.scheduled)} scheduled`].filter(Boolean).join(' · ')),
      !name.endsWith('*') ? controls(destination) : kind !== 'unrouted' && el('a.end', { href: href('endpoints') }, 'Each endpoint →')),
    el('div.destination', {},
      el('div.figures', {},
        figure('', number(backlog(depth)), 'Backlog'),
        figure('', age(depth.oldest, countedAt), 'Oldest'),
        figure(drain === 'held up' ? '.warn' : '', drain, 'Time to drain'),
        figure(depth.failed ? '.warn' : '', number(depth.failed), 'Retrying', search('failed')),
        figure(depth.blocked ? '.warn' : '', number(depth.blocked), 'Blocked', search('blocked')),
        figure(depth.deadLetters ? '.bad' : '', number(depth.deadLetters), 'Dead letters', search('dead_letter'))),
      chart('Backlog', samples, ['backlog'], number),
      chart(`Throughput, ${number(perSecond)}/s now`, samples, ['delivered', 'failed'], count => `${number(count / SLOT_SECONDS)}/s`)));
}

export async function overview() {
  const { countedAt, nodes, destinations } = await get('overview');
  const sum = of => destinations.reduce((total, trend) => total + of(trend), 0);
  const dead = sum(trend => trend.destination.depth.deadLetters);
  const oldest = destinations.map(trend => trend.destination.depth.oldest).filter(Boolean).sort()[0];
  return [
    heading('Overview', el('span.soft.end', {}, 'Counted ', time(countedAt))),
    el('div.tiles', {},
      figure('.card', number(sum(trend => backlog(trend.destination.depth))), 'Backlog'),
      figure('.card', `${number(sum(trend => trend.perSecond))}/s`, 'Delivered, last minute'),
      figure('.card', age(oldest, countedAt), 'Oldest undelivered'),
      figure(dead ? '.card.bad' : '.card', number(dead), 'Dead letters', href('dead-letters')),
      figure(nodes ? '.card' : '.card.bad', plural(nodes, 'node'), 'Dispatching')),
    destinations.map(trend => card(trend, countedAt)),
    !destinations.length && el('div.card', {}, el('p.empty', {}, 'There is no destination yet. Deploy an @OutboxHandler, or configure one.')),
  ];
}
