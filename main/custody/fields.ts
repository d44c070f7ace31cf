// The kinds of value that statements are made of.
import { z } from 'zod';

export const amount = z.int().min(0);
export const hex = (bytes: number) => z.string().regex(new RegExp(`^[0-9a-f]{${bytes * 2}}$`));
export const hashSchema = hex(32);
