import type { JSX } from 'preact';
import type { EditRequest } from '../requests.js';
import { usePage } from './context.js';
import { Form } from './controls.js';

/** A button that needs a reason first. The reason stays in its field until it is saved. */
export function ReasonForm({ label, toEdit }: { label: string; toEdit(reason: string): EditRequest }): JSX.Element {
  const { words, edit } = usePage();
  const save = (form: HTMLFormElement): void =>
    edit(toEdit(String(new FormData(form).get('reason'))), () => form.reset());
  return (
    <Form class="row" onSave={save}>
      <input name="reason" aria-label={words.reason} placeholder={words.reason} required pattern=".*\S.*" />
      <button type="submit">{label}</button>
    </Form>
  );
}
