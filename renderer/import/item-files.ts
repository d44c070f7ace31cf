/** The kinds of file that items are imported from. */
export const ITEM_FILES = ['csv', 'tsv', 'txt', 'xlsx', 'json', 'jsonl', 'ndjson', 'yaml', 'yml'];
