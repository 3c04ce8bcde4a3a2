import { create } from 'zustand';

export type ClusterDialog =
  | { readonly kind: 'connections' }
  | { readonly kind: 'push' | 'pull'; readonly dataset: string }
  | { readonly kind: 'compare' };

export const useClusterDialog = create<{ readonly dialog?: ClusterDialog }>(() => ({}));

export const showClusterDialog = (dialog: ClusterDialog) => useClusterDialog.setState({ dialog });
export const closeClusterDialog = () => useClusterDialog.setState({ dialog: undefined });
