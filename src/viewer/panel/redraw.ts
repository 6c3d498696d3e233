import { useReducer } from 'preact/hooks';

/** Returns a function that draws the component again. */
export function useRedraw(): () => void {
  const [, dispatch] = useReducer((count: number) => count + 1, 0);
  return () => dispatch(undefined);
}
