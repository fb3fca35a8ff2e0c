import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps } from 'react-aria-components';
import './controls.css';

export function Button({
  primary,
  className = '',
  ...props
}: ButtonProps & { primary?: boolean; className?: string }): ReactNode {
  return <AriaButton {...props} className={`button ${primary ? 'primary' : ''} ${className}`} />;
}
