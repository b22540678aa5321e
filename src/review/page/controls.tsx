import type { ComponentProps, JSX } from 'preact';
import { FAILURE_KINDS, type FailureKind } from '../../model/rating.js';
import type { EditRequest } from '../requests.js';
import { usePage } from './context.js';

export const Button = (props: ComponentProps<'button'>): JSX.Element => <button type="button" {...props} />;

type FormProps = ComponentProps<'form'> & { onSave(form: HTMLFormElement): void };

export function Form({ onSave, ...props }: FormProps): JSX.Element {
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    onSave(event.currentTarget as HTMLFormElement);
  };
  return <form {...props} onSubmit={submit} />;
}

type KindProps = ComponentProps<'select'> & {
  kind: FailureKind | null;
  onChoose(kind: FailureKind | null, field: HTMLSelectElement): void;
};

export function FailureKindField({ kind, onChoose, ...props }: KindProps): JSX.Element {
  const { words } = usePage();
  const onChange = ({ currentTarget }: { currentTarget: HTMLSelectElement }): void =>
    onChoose(FAILURE_KINDS.find((each) => each === currentTarget.value) ?? null, currentTarget);
  return (
    <label>
      {words.failureKind}
      <select {...props} value={kind ?? 'none'} onChange={onChange}>
        {(['none', ...FAILURE_KINDS] as const).map((each) => (
          <option key={each} value={each}>
            {words.failureKinds[each]}
          </option>
        ))}
      </select>
    </label>
  );
}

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
