import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { app, protocol, type Session, session } from 'electron';

const SCHEME = 'trapseal';
export const ORIGIN = `${SCHEME}://app`;

const PAGE_FILES = join(import.meta.dirname, '../renderer');

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** The path is matched as it stands, never decoded, so it cannot name a file outside the page's folder. */
async function servePage({ url }: Request): Promise<Response> {
  const { pathname } = new URL(url);
  const type = CONTENT_TYPES[extname(pathname)];
  const isOurs = url.startsWith(`${ORIGIN}/`) && /^(\/assets)?\/[\w.-]+$/.test(pathname);
  const body = type && isOurs && (await readFile(join(PAGE_FILES, pathname)).catch(() => undefined));
  if (!body) return new Response(null, { status: 404 });
  return new Response(body, {
    headers: {
      'content-type': type,
      'content-security-policy': CONTENT_SECURITY_POLICY,
      'x-content-type-options': 'nosniff',
    },
  });
}

function restrict(browsing: Session): void {
  // Turning the spell checker off is not enough: it downloads a dictionary for each language on its list.
  browsing.setSpellCheckerLanguages([]);
  browsing.setSpellCheckerEnabled(false);
  browsing.setPermissionCheckHandler(() => false);
  browsing.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  browsing.on('will-download', (event) => event.preventDefault());
  browsing.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !url.startsWith(`${ORIGIN}/`) }));
}

/** Call before the app is ready. */
export function harden(): void {
  if (!app.commandLine.hasSwitch('no-sandbox')) app.enableSandbox();
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  for (const name of ['no-proxy-server', 'disable-background-networking', 'disable-breakpad']) {
    app.commandLine.appendSwitch(name);
  }
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  app.on('session-created', restrict);
  app.on('web-contents-created', (_, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}

/** A partition whose name lacks `persist:` keeps all that the page stores in memory. */
export function pageSession(): Session {
  const browsing = session.fromPartition('page', { cache: false });
  browsing.protocol.handle(SCHEME, servePage);
  return browsing;
}
