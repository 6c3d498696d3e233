/** See plugins/shader-layouts.ts. */
declare module 'virtual:shader-layouts' {
  const layouts: Partial<
    Record<
      string,
      { length: number; members: Partial<Record<string, [start: number, length: number, float: boolean]>> }
    >
  >;
  export default layouts;
}
