<?php
// Index every page with DokuWiki's own indexer, but write the index files once, at the end.
// bin/indexer.php rewrites them after each page, so its time grows with the square of the pages.
define('DOKU_CONF', getenv('WIKI_DIR') . '/conf/');
define('DOKU_INC', '/usr/share/dokuwiki/');
define('NOSESSION', 1);
require DOKU_INC . 'inc/init.php';

class BulkIndexer extends \dokuwiki\Search\Indexer
{
    private $files = [];

    protected function getIndex($idx, $suffix) { return $this->files[$idx . $suffix] ?? []; }
    protected function getIndexKey($idx, $suffix, $id) { return $this->files[$idx . $suffix][$id] ?? ''; }

    protected function saveIndex($idx, $suffix, &$lines)
    {
        $this->files[$idx . $suffix] = $lines;
        return true;
    }

    protected function saveIndexKey($idx, $suffix, $id, $line)
    {
        while (count($this->files[$idx . $suffix] ?? []) < $id) $this->files[$idx . $suffix][] = '';
        $this->files[$idx . $suffix][$id] = (string) $line;
        return true;
    }

    public function flush()
    {
        foreach ($this->files as $name => $lines) parent::saveIndex($name, '', $lines);
    }
}

$indexer = new BulkIndexer();
$pages = [];
search($pages, $conf['datadir'], 'search_allpages', ['skipacl' => true]);
foreach (array_column($pages, 'id') as $ID) {
    $meta = p_get_metadata($ID, '', METADATA_RENDER_UNLIMITED);
    $indexer->addPageWords($ID, ' ' . rawWiki($ID));
    $indexer->addMetaKeys($ID, [
        'title' => $meta['title'],
        'relation_references' => array_keys($meta['relation']['references'] ?? []),
        'relation_media' => array_keys($meta['relation']['media'] ?? []),
    ]);
    io_saveFile(metaFN($ID, '.indexed'), idx_get_version());
}
$indexer->flush();
