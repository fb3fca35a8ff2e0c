/** Writes the second generator's 757 synthetic cut halves into the folder named on the command line. */
import { writeCutHalves } from '../support/second-generator';

await writeCutHalves(process.argv[2], 757, Number(process.argv[3] ?? 7));
