import { isRecord, type Json, tryJson } from '../base/json.ts';

/** A design's output, taken apart but not yet trusted. */
export interface Reply {
  answer?: Json;
  defer: boolean;
  done: boolean;
  confidence?: Json;
  cost?: number;
  tokens?: number;
}

const amount = (value: Json | undefined) =>
  typeof value === 'number' && Number.isFinite(value) && value >= 0 ? value : undefined;

/** Output that is not a reply object is plain text, which a one-field form takes as the answer. */
export function readReply(output: string): Reply {
  const text = output.trim();
  const json = text.startsWith('{') ? tryJson(text) : undefined;
  if (!isRecord(json) || !('answer' in json || 'defer' in json || 'done' in json || 'id' in json)) {
    return { answer: text, defer: false, done: false };
  }
  return {
    answer: json.answer ?? undefined,
    defer: json.defer === true,
    done: json.done === true,
    confidence: json.confidence ?? undefined,
    cost: amount(json.cost),
    tokens: amount(json.tokens),
  };
}
