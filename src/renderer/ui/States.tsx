import type { UseQueryResult } from '@tanstack/react-query';
import { t } from 'i18next';
import { type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { errorText } from '../app/error-text';
import { Button } from './Button';

/** What stands in place of content that is empty or has failed. */
export function Placeholder(props: {
  Icon: LucideIcon;
  title: string;
  text?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="state">
      <props.Icon aria-hidden size={44} strokeWidth={1.4} />
      <h2>{props.title}</h2>
      {props.text && <p>{props.text}</p>}
      {props.children && <div className="row">{props.children}</div>}
    </div>
  );
}

export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children(data: T): ReactNode }): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.error)
    return (
      <div className="state" aria-busy>
        {t('app.loading')}
      </div>
    );
  return (
    <Placeholder Icon={TriangleAlert} title={t('app.failed')} text={errorText(query.error)}>
      <Button onPress={() => query.refetch()}>{t('app.retry')}</Button>
    </Placeholder>
  );
}
