import { tmpdir } from 'node:os';
import { findSoftwareDriver } from '../../../src/cli/find-chrome.js';
import { usePackages } from './programs.js';

/**
 * Returns `environment()`, in which a program has a Vulkan driver: the one that VK_DRIVER_FILES names already, or else
 * Chrome's SwiftShader.
 */
export function useVulkan() {
  usePackages('libvulkan1');
  return () => {
    const driver = process.env.VK_DRIVER_FILES ?? findSoftwareDriver();
    return { XDG_RUNTIME_DIR: tmpdir(), ...process.env, VK_DRIVER_FILES: driver, VK_ICD_FILENAMES: driver };
  };
}
