// Every change goes through a dialog that says what will happen, and asks why.
import { user } from './api.js';
import { el, field, form, refresh } from './dom.js';

let fading;

export function notify(text) {
  const notice = document.getElementById('notice');
  notice.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => notice.replaceChildren(), 6000);
}

/** A button that only operators see. */
export const action = (label, open, danger = false) => user.operator && el(danger ? 'button.danger' : 'button', {
  type: 'button',
  click: () => Promise.resolve().then(open).catch(error => notify(error.message)),
}, label);

/** Stays open with the error if `run` fails, so that nothing typed is lost. `run` gives the words for the notice. */
export function ask({ title, text, fields = [], verb, final = false, run }) {
  const alert = el('p', { role: 'alert' });
  const submit = el(final ? 'button.primary.danger' : 'button.primary', {}, verb);
  const dialog = el('dialog', { 'aria-label': title, close: () => dialog.remove() }, form('', async values => {
    submit.disabled = true;
    alert.replaceChildren();
    try {
      notify(await run(values));
      dialog.close();
      refresh();
    } catch (error) {
      alert.textContent = error.message;
      if (!dialog.open) notify(error.message);
      submit.disabled = false;
    }
  },
  el('h2', {}, title),
  el('p.soft', {}, text),
  fields,
  field(final ? 'Reason (required)' : 'Reason', el('input', { name: 'reason', required: final, maxlength: 2000, autocomplete: 'off' })),
  alert,
  el('div.row', {}, el('div.buttons.end', {}, el('button', { type: 'button', click: () => dialog.close() }, 'Cancel'), submit))));
  document.body.append(dialog);
  dialog.showModal();
}
