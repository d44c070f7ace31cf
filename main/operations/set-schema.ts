import { z } from 'zod';
import { setFileSchema } from '../traps/import/schema.ts';
import { publicOperation } from './operation.ts';

/** The JSON Schema of a set file. */
export const setSchema = publicOperation(z.object({}), setFileSchema);
