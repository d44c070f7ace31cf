import { type FunctionComponent, useEffect, useState } from 'react';

export type Loader<Props> = () => Promise<{ default: FunctionComponent<Props> }>;

/** As React's `lazy`, which would hold each new screen back for 300 ms, though it loads in a few. */
export function lazily<Props extends object>(load: Loader<Props>): FunctionComponent<Props> {
  let loaded: FunctionComponent<Props> | undefined;
  // biome-ignore lint/correctness/noComponentHookFactories: called once for each line of a table of screens
  return function Lazy(props) {
    const [View, setView] = useState(() => loaded);
    useEffect(() => {
      load().then(
        (module) => {
          loaded = module.default;
          setView(() => loaded);
        },
        // Thrown while rendering, it reaches the fence around the screen.
        (error) =>
          setView(() => {
            throw error;
          }),
      );
    }, []);
    return View ? <View {...props} /> : null;
  };
}
