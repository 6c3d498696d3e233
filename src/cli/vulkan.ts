// Prepares the process's environment for Vulkan, through which Dawn reaches Linux's GPUs and Chrome's software adapter.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findSoftwareDriver } from './find-chrome.js';

const LOADER = 'libvulkan.so.1';
const [RTLD_LAZY, RTLD_NODELETE] = [0x1, 0x1000];

/** A server often has no Vulkan loader. Once one is in memory, Dawn finds it by name. The system's comes first. */
function preloadLoader(driver: string): void {
  if (process.platform !== 'linux') return;
  for (const library of [LOADER, join(dirname(driver), LOADER)]) {
    try {
      process.dlopen({ exports: {} }, library, RTLD_LAZY | RTLD_NODELETE);
    } catch {
      // Node always throws here, since the library is no addon. RTLD_NODELETE keeps it loaded.
    }
  }
}

/** Points Vulkan at the software driver that ships with Chrome, and says whether there was one. */
export function useSwiftShader(): boolean {
  const driver = findSoftwareDriver();
  if (!driver) return false;
  process.env.VK_DRIVER_FILES = process.env.VK_ICD_FILENAMES = driver;
  preloadLoader(driver);
  return true;
}

function seemsToHaveDriver(): boolean {
  const { VK_DRIVER_FILES, VK_ICD_FILENAMES, VK_ADD_DRIVER_FILES, XDG_DATA_DIRS = '' } = process.env;
  const folders = ['/etc', '/usr/share', '/usr/local/share', ...XDG_DATA_DIRS.split(':')];
  return (
    [VK_DRIVER_FILES, VK_ICD_FILENAMES, VK_ADD_DRIVER_FILES].some(Boolean) ||
    folders
      .map((folder) => join(folder, 'vulkan/icd.d'))
      .some((each) => existsSync(each) && readdirSync(each).length > 0)
  );
}

/** Keeps Vulkan from printing errors about what a server lacks, and a command does not need. */
export function prepareVulkan(): void {
  if (process.platform !== 'linux') return;
  // Mesa looks for a Wayland display in XDG_RUNTIME_DIR, and complains if that is unset. With a whole path it does neither.
  if (!process.env.XDG_RUNTIME_DIR) process.env.WAYLAND_DISPLAY = '/dev/null';
  const driver = seemsToHaveDriver() ? undefined : findSoftwareDriver();
  if (!driver) return;
  // It is added to the others, so a hardware driver in an unusual place still wins.
  process.env.VK_ADD_DRIVER_FILES = driver;
  preloadLoader(driver);
}
