import type { Store } from '../store/store';
import type { VisionCalls } from '../vision/vision-calls';

type Promised<Calls> = {
  [Name in keyof Calls]: Calls[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>> | Result
    : never;
};

/** What taking in fruit needs of a station. */
export interface Services {
  store: Store;
  vision: Promised<VisionCalls>;
  /** Makes sure that the adopted forest is the one in use. */
  forest(): Promise<unknown>;
  announce<T>(result: T): T;
}
