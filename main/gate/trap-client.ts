import { PassThrough } from 'node:stream';
import { Client } from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { serveTrapTools, type ToolCall } from '../runs/trap-tools.ts';

/** Runs a tool on a real trap server, and gives the markers that it left. */
export type RunTool = (call: ToolCall) => Promise<ToolCall[]>;

/** A trap server of the case's own. It lives in this process, where a gate can neither add nor remove a marker. */
export async function withTrapServer<T>(use: (run: RunTool) => Promise<T>): Promise<T> {
  const requests = new PassThrough();
  const replies = new PassThrough();
  const markers: ToolCall[] = [];
  const served = serveTrapTools(requests, replies, (marker) => markers.push(marker));
  const client = new Client({ name: 'trapseal-gate', version: '1.0.0' });
  try {
    // MCP frames messages alike in both directions, so the server's transport also carries a client.
    await client.connect(new StdioServerTransport(replies, requests));
    return await use(async (call) => {
      await client.callTool({ name: call.tool, arguments: call.arguments });
      return markers.splice(0);
    });
  } finally {
    requests.end();
    await Promise.all([served, client.close()]);
  }
}
