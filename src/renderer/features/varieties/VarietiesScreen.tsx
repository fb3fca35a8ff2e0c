import { t } from 'i18next';
import { ClipboardList, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { StoredSpecification } from '@/contract/specifications';
import { useEngine } from '../../app/queries';
import { Button } from '../../ui/Button';
import { formatTime } from '../../ui/format';
import { Loaded, Placeholder } from '../../ui/States';
import { RenameVarietyDialog } from '../lots/RenameVarietyDialog';
import { SpecificationDialog } from './SpecificationDialog';
import './varieties.css';

export function UnverifiedBadge({ verified }: { verified: boolean }): ReactNode {
  return verified ? null : <span className="badge">{t('varieties.unverified')}</span>;
}

export function VarietiesScreen(): ReactNode {
  const [editing, setEditing] = useState<StoredSpecification | 'new'>();
  const [renaming, setRenaming] = useState<string>();
  const row = (stored: StoredSpecification) => (
    <tr key={stored.id}>
      <td>
        <strong>{stored.variety}</strong>
      </td>
      <td>
        {stored.specification.name} <UnverifiedBadge verified={stored.specification.verified} />
      </td>
      <td className="muted">
        {t('varieties.version', { version: stored.version })}, {formatTime(stored.createdAt)}
      </td>
      <td className="number">
        <Button onPress={() => setRenaming(stored.variety)}>{t('varieties.rename')}</Button>{' '}
        <Button onPress={() => setEditing(stored)}>{t('varieties.edit')}</Button>
      </td>
    </tr>
  );
  return (
    <div className="screen">
      <header className="row">
        <h1>{t('varieties.title')}</h1>
        <Button primary className="push" onPress={() => setEditing('new')}>
          <Plus aria-hidden /> {t('varieties.add')}
        </Button>
      </header>
      <div className="card">
        <Loaded query={useEngine('specifications', undefined)}>
          {(all) =>
            all.length ? (
              <table>
                <tbody>{all.map(row)}</tbody>
              </table>
            ) : (
              <Placeholder Icon={ClipboardList} title={t('varieties.none')} text={t('varieties.noneText')} />
            )
          }
        </Loaded>
      </div>
      {renaming && <RenameVarietyDialog variety={renaming} onClose={() => setRenaming(undefined)} />}
      {editing && (
        <SpecificationDialog stored={editing === 'new' ? undefined : editing} onClose={() => setEditing(undefined)} />
      )}
    </div>
  );
}
