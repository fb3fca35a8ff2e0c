import { t } from 'i18next';
import { ClipboardList, Database, GraduationCap, Images, Layers, Ruler, Settings, Video } from 'lucide-react';
import type { ReactNode } from 'react';
import { I18nProvider } from 'react-aria-components';
import icon from '../../../resources/icon.svg';
import { CalibrateScreen } from '../features/calibrate/CalibrateScreen';
import { ExchangeScreen } from '../features/exchange/ExchangeScreen';
import { LiveScreen } from '../features/live/LiveScreen';
import { LotHistory } from '../features/lots/LotHistory';
import { LotPage } from '../features/lots/LotPage';
import { openScannedLot } from '../features/lots/open-lot';
import { PhotosScreen } from '../features/photos/PhotosScreen';
import { PinDialog } from '../features/pin/PinDialog';
import { SettingsScreen } from '../features/settings/SettingsScreen';
import { TeachScreen } from '../features/teach/TeachScreen';
import { VarietiesScreen } from '../features/varieties/VarietiesScreen';
import { useScale } from '../hardware/use-scale';
import { Loaded } from '../ui/States';
import { speak } from './language';
import { NoticeBar, OfflineBanner } from './Messages';
import { useEngine, useSettings } from './queries';
import { useRoute } from './route';
import { ShortcutSheet } from './ShortcutSheet';
import { StatusStrip } from './StatusStrip';
import { useScans } from './use-keys';
import { useTheme } from './use-theme';
import './app.css';

const SCREENS = [
  { name: 'live', Icon: Video, show: () => <LiveScreen /> },
  { name: 'photos', Icon: Images, show: () => <PhotosScreen /> },
  { name: 'lots', Icon: Layers, show: (id?: string) => (id ? <LotPage key={id} id={id} /> : <LotHistory />) },
  { name: 'teach', Icon: GraduationCap, show: (id?: string) => <TeachScreen lotId={id} /> },
  { name: 'varieties', Icon: ClipboardList, show: () => <VarietiesScreen /> },
  { name: 'calibrate', Icon: Ruler, show: () => <CalibrateScreen /> },
  { name: 'exchange', Icon: Database, show: () => <ExchangeScreen /> },
  { name: 'settings', Icon: Settings, show: () => <SettingsScreen /> },
] as const;

export function App(): ReactNode {
  const [route, id] = useRoute();
  const screen = SCREENS.find(({ name }) => name === route) ?? SCREENS[0];
  const settings = useSettings();
  const { language } = settings;
  useScale();
  useScans((code) => void openScannedLot(code, settings));
  useTheme();
  speak(language);
  // The key makes every component read its text again.
  return (
    <I18nProvider key={language} locale={language === 'en' ? undefined : language}>
      <div className="app">
        <nav className="rail">
          <img src={icon} alt="Lyco" />
          {SCREENS.map(({ name, Icon }) => (
            <a key={name} href={`#${name}`} aria-current={name === screen.name ? 'page' : undefined}>
              <Icon aria-hidden />
              {t(`${name}.title`)}
            </a>
          ))}
          <ShortcutSheet />
        </nav>
        <main>
          <Loaded query={useEngine('settings', undefined)}>{() => screen.show(id)}</Loaded>
        </main>
        <StatusStrip />
        <OfflineBanner />
        <NoticeBar />
        <PinDialog />
      </div>
    </I18nProvider>
  );
}
