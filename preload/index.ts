import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Progress } from '../main/base/work.ts';
import type { AppEvent, Bridge, CallId, Requests } from './bridge.ts';

const request = <Name extends keyof Requests>(name: Name) =>
  ((...args: unknown[]) => ipcRenderer.invoke(name, ...args)) as Requests[Name];

const progressListeners = new Set<(id: CallId, progress: Progress) => void>();
const eventListeners = new Set<(event: AppEvent) => void>();
const unheard: AppEvent[] = [];

ipcRenderer.on('progress', (_, id: CallId, progress: Progress) => {
  for (const listener of progressListeners) listener(id, progress);
});

ipcRenderer.on('event', (_, event: AppEvent) => {
  if (eventListeners.size === 0) unheard.push(event);
  for (const listener of eventListeners) listener(event);
});

const bridge: Bridge = {
  call: request('call'),
  cancel: request('cancel'),
  chooseFile: request('chooseFile'),
  chooseFiles: request('chooseFiles'),
  chooseFolder: request('chooseFolder'),
  chooseSavePath: request('chooseSavePath'),
  showInFolder: request('showInFolder'),
  copy: request('copy'),
  lock: request('lock'),
  switchVault: request('switchVault'),
  settings: request('settings'),
  recentFiles: request('recentFiles'),
  pathOf(file) {
    const path = webUtils.getPathForFile(file);
    if (path) void ipcRenderer.invoke('dropped', path);
    return path;
  },
  onProgress(listener) {
    progressListeners.add(listener);
    return () => void progressListeners.delete(listener);
  },
  onEvent(listener) {
    eventListeners.add(listener);
    for (const event of unheard.splice(0)) listener(event);
    return () => void eventListeners.delete(listener);
  },
};

contextBridge.exposeInMainWorld('trapseal', bridge);
