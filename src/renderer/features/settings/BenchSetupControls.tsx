import { t } from 'i18next';
import type { ReactNode } from 'react';
import { CONVENTIONS, PRESENTATIONS, type Presentation } from '@/core/pose/pose';
import { act, useSettings } from '../../app/queries';
import { Segments, Select } from '../../ui/Choices';

export function PresentationSegments(props: { value: Presentation; onChange(value: Presentation): void }): ReactNode {
  const options = PRESENTATIONS.map((id) => ({ id, name: t(`presentation.${id}`) }));
  return <Segments label={t('presentation.label')} options={options} {...props} />;
}

/** How fruit are laid out. One setting serves the camera and photos. */
export function BenchSetupControls(): ReactNode {
  const settings = useSettings();
  return (
    <>
      <Select
        label={t('convention.label')}
        options={CONVENTIONS.map((id) => ({ id, name: t(`convention.${id}`) }))}
        value={settings.convention}
        onChange={(convention) => act('changeSettings', { convention })}
      />
      <PresentationSegments
        value={settings.presentation}
        onChange={(presentation) => act('changeSettings', { presentation })}
      />
    </>
  );
}
