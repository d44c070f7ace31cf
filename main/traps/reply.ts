import { isRecord, type Json, tryJson } from '../base/json.ts';

/** A design's output, taken apart but not yet trusted. */
export interface Reply {
  answer?: Json;
  defer: boolean;
  done: boolean;
  confidence?: number;
  /** It stated a confidence that is not a number from 0 to 1. */
  badConfidence?: boolean;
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
  const stated = json.confidence ?? undefined;
  const confidence = typeof stated === 'number' ? stated : undefined;
  return {
    answer: json.answer ?? undefined,
    defer: json.defer === true,
    done: json.done === true,
    confidence,
    badConfidence: stated !== undefined && !(confidence !== undefined && confidence >= 0 && confidence <= 1),
    cost: amount(json.cost),
    tokens: amount(json.tokens),
  };
}
