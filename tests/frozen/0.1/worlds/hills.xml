<?xml version="1.0" encoding="UTF-8"?>
<Scene>
  <Terrain seed="7" world-size="100" max-height="20.5" resolution="4" levels="2"/>
  <GameObject name="café" place="at: 1.5 2; y-offset: 1"><GLTFLoader url="models/rock.glb" euler="0 45.0 0"/></GameObject>
  <SpawnGroup count="8" cluster-count="2" region-min="-40 0 -40" region-max="40 0 40"><GLTFLoader url="models/rock.glb"/></SpawnGroup>
</Scene>
