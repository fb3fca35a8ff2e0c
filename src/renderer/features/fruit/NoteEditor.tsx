import { t } from 'i18next';
import { FlipVertical2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StoredFruit } from '@/contract/lots';
import { flagsOf } from '@/core/grading/fruit';
import { NOTES, type Note } from '@/core/shape/notes';
import { act } from '../../app/queries';
import { useKeys } from '../../app/use-keys';
import { Button } from '../../ui/Button';
import { Segments } from '../../ui/Choices';
import { formatShare } from '../../ui/format';

interface NoteEditorProps {
  fruit: StoredFruit;
  inDialog?: boolean;
  author?: { by: string; reason: string };
  /** Called at once, so that fast typing moves on without waiting for the engine. */
  onGiven?(): void;
  onChanged?(fruit: StoredFruit): void;
}

export function MachineCall({ fruit }: { fruit: StoredFruit }): ReactNode {
  const end = fruit.blossomEnd;
  return (
    <>
      {end && (
        <p>
          <strong>
            {t('fruit.note', { note: end.note })}, {t(`note.is${end.note}`).toLowerCase()}
          </strong>
          <br />
          <span className="muted">
            {t('fruit.call', { score: end.score.toFixed(2), confidence: formatShare(end.confidence) })}
          </span>
        </p>
      )}
      {flagsOf(fruit).map((flag) => (
        <p key={flag} className="caution small">
          {t(`flag.${flag}`)}
        </p>
      ))}
    </>
  );
}

/** The machine's call on a blossom end, with the keys that correct it: 1 to 5, 0 to take a note back, F to flip. */
export function NoteEditor({ fruit, inDialog, author, onGiven, onChanged }: NoteEditorProps): ReactNode {
  const { id, blossomEnd: end, givenNote } = fruit;
  const report = (changed?: StoredFruit) => changed && onChanged?.(changed);
  const flip = () => void act('flipFruit', { id, author }).then(report);
  function give(note: Note | null): void {
    void act('giveNote', { id, note, author }).then(report);
    if (note && end) onGiven?.();
  }
  useKeys(
    { ...Object.fromEntries(NOTES.map((note) => [note, () => give(note)])), 0: () => give(null), f: flip },
    { inDialog },
  );

  return (
    <div className="stack note-editor">
      <MachineCall fruit={fruit} />
      <div className="row">
        {end && (
          <Segments
            label={t('fruit.yourNote')}
            options={NOTES.map((note) => ({ id: note, name: `${note}` }))}
            value={givenNote}
            onChange={(note) => give(note === givenNote ? null : note)}
          />
        )}
        <Button onPress={flip}>
          <FlipVertical2 aria-hidden /> {t('fruit.flip')} <kbd>F</kbd>
        </Button>
      </div>
    </div>
  );
}
