import { isNodeTooOld, rerunOnNewerNode } from './old-node.ts';

// On too old a Node the database library crashes the process, so nothing else is loaded before this check.
if (isNodeTooOld()) {
  rerunOnNewerNode();
} else {
  void import('./main.ts').then(({ main }) => main(process.argv.slice(2)));
}
