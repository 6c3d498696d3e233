// The package's main entry has imports that Node cannot resolve. Its bundle has none, and no types of its own.
declare module 'quickhull3d/dist/quickhull3d.js' {
  export { default } from 'quickhull3d';
}
