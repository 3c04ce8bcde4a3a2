import { canHold, hasBuckets, type Branch } from '../model/outline.ts';
import { AddMenu } from './AddMenu.tsx';
import { BranchCard } from './BranchCard.tsx';
import classes from './Tree.module.css';

/** The aggregations directly under `holder`, and the buttons that add to them. */
export function Level({ holder }: { holder: Branch }) {
  const { name, parent, children } = holder;
  const hasSeries = (branch: Branch): boolean => hasBuckets(branch) || branch.children.some(hasSeries);
  return (
    <div className={classes.level} data-nested={parent && true}>
      {children.length > 0 && (
        <ul aria-label={parent ? `Inside ${name}` : 'Aggregations'}>
          {children.map((child, at) => (
            // Keyed by place, so that a form keeps the focus while its aggregation's name follows its field.
            <li key={at}>
              <BranchCard branch={child} />
              {canHold(child) && <Level holder={child} />}
            </li>
          ))}
        </ul>
      )}
      <div className={classes.adders}>
        <AddMenu holder={holder} group="bucket" />
        <AddMenu holder={holder} group="metric" />
        {hasSeries(holder) && <AddMenu holder={holder} group="pipeline" />}
      </div>
    </div>
  );
}
