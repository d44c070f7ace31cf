import { useQuery } from '@tanstack/react-query';

const VAULTS_KEPT = 8;

export const useSettings = () => useQuery({ queryKey: ['settings'], queryFn: () => window.trapseal.settings() });

/** Locks, and works on another vault from then on. The one that is left is remembered, as the way back. */
export async function switchVault(from: string | undefined, to: string): Promise<void> {
  const { earlierVaults } = await window.trapseal.settings();
  const others = [...new Set([from ?? to, ...earlierVaults])].filter((folder) => folder !== to);
  await window.trapseal.settings({ earlierVaults: others.slice(0, VAULTS_KEPT) });
  await window.trapseal.switchVault(to);
}
