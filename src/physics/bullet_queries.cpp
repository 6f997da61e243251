// Sweeps and overlaps, for dynamics.h.
#include "physics/bullet_world.h"

#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>

#include <cmath>
#include <optional>

namespace {

constexpr btScalar NEAR_AN_EDGE = 0.02F, GRAZING = 1e-3F, AT_ONCE = 2e-3F;

bool passes(const DioTouchFilter &filter, const btBroadphaseProxy *proxy) {
    const DioMass *body = dio::mass_of(proxy);
    return body->hasContactResponse() && body != filter.ignored[0] && body != filter.ignored[1] &&
           (!filter.only_fixed || body->type == DIO_MASS_FIXED);
}

bool is_triangle(const DioMass &body) {
    return body.hull->getShapeType() == TRIANGLE_SHAPE_PROXYTYPE;
}

btVector3 face_of_triangle(const DioMass &body, const btVector3 &normal) {
    const btVector3 *corners = static_cast<const btTriangleShape &>(*body.hull).m_vertices1;
    btVector3 face = corners[1].cross(corners[2]);
    if (face.fuzzyZero()) return normal;
    face = face.normalized() * (face.dot(normal) < 0 ? -1.0F : 1.0F);
    return face.y() > normal.y() ? face : normal;
}

btVector3 face_at(const DioMass &body, const btVector3 &point, const btVector3 &normal) {
    if (is_triangle(body)) return face_of_triangle(body, normal);
    if (body.hull->getShapeType() != BOX_SHAPE_PROXYTYPE) return normal;
    btVector3 half = static_cast<const btBoxShape &>(*body.hull).getHalfExtentsWithMargin();
    btVector3 local = body.getWorldTransform().invXform(point);
    btVector3 best = normal;
    for (int axis = 0; axis < 3; axis++) {
        btVector3 face =
            body.getWorldTransform().getBasis().getColumn(axis) * (local[axis] < 0 ? -1.0F : 1.0F);
        if (std::abs(local[axis]) > half[axis] - NEAR_AN_EDGE && face.y() > best.y()) best = face;
    }
    return best;
}

// What a query meets of a body, about the query's start. Bullet's distances are poor between shapes of very
// different sizes, so a box is cut down to the part within reach.
struct Nearby {
    Nearby(const DioMass &body, const btVector3 &start, btScalar reach)
        : place(body.getWorldTransform().getBasis(), body.getCenterOfMassPosition() - start),
          whole(*body.hull) {
        if (whole.getShapeType() != BOX_SHAPE_PROXYTYPE) return;
        btVector3 half = static_cast<const btBoxShape &>(whole).getHalfExtentsWithMargin();
        btVector3 centre = place.invXform(btVector3(0, 0, 0));
        btVector3 kept(reach, reach, reach);
        kept.setMin(half);
        centre.setMin(half - kept);
        centre.setMax(kept - half);
        place.setOrigin(place(centre));
        cut.emplace(kept).setMargin(whole.getMargin());
    }

    const btConvexShape *shape() const {
        return cut ? &*cut : &whole;
    }

    btTransform place;
    const btConvexShape &whole;
    std::optional<btBoxShape> cut;
};

struct Query : btBroadphaseAabbCallback {
    Query(DioDynamics &world, const DioHull &hull, const btVector3 &motion, const DioTouchFilter &wanted)
        : dynamics(world), filter(wanted), shape(dio::shape_of(hull)),
          from(dio::transform_of(world, hull.centre, hull.rotation)), start(from.getOrigin()) {
        btVector3 least;
        btVector3 most;
        from.setOrigin(btVector3(0, 0, 0));
        shape->calculateTemporalAabb(from, motion, btVector3(0, 0, 0), 1, least, most);
        reach = (most - least).length() + 1;
        world.broadphase.aabbTest(start + least, start + most, *this);
    }

    bool process(const btBroadphaseProxy *proxy) final {
        if (passes(filter, proxy)) found.push_back(dio::mass_of(proxy));
        return true;
    }

    DioTouch touch_of(DioMass *body, const btVector3 &point, const btVector3 &normal) const {
        return {body,
                body->tag,
                dynamics.outward(start + point),
                dio::widened(normal),
                dio::widened(face_at(*body, start + point, normal)),
                0,
                0};
    }

    DioDynamics &dynamics;
    const DioTouchFilter &filter;
    std::unique_ptr<btConvexShape> shape;
    btTransform from;
    btVector3 start;
    btScalar reach;
    std::vector<DioMass *> found;
};

} // namespace

bool dio_dynamics_sweep(DioDynamics *dynamics, const DioHull *hull, DioVec3 motion,
                        const DioTouchFilter *filter, DioTouch *touch) {
    btVector3 way = dio::limited(motion, DIO_DYNAMICS_REACH);
    if (!dynamics || !dio::is_in_reach(*dynamics, hull->centre) || way.length2() < 1e-10F) return false;
    return dio::unless_thrown([&] {
        Query query(*dynamics, *hull, way, *filter);
        btScalar share = 1;
        for (DioMass *body : query.found) {
            Nearby nearby(*body, query.start, query.reach);
            btCollisionWorld::ClosestConvexResultCallback hit(query.from.getOrigin(), way);
            btCollisionWorld::objectQuerySingle(query.shape.get(), query.from,
                                                btTransform(query.from.getBasis(), way), body, nearby.shape(),
                                                nearby.place, hit, 0);
            if (hit.m_closestHitFraction >= 1 || !(hit.m_hitNormalWorld.dot(way.normalized()) < -GRAZING))
                continue;
            DioTouch met = query.touch_of(body, hit.m_hitPointWorld, hit.m_hitNormalWorld);
            // Triangles that share an edge are met at once, and the one that faces upwards speaks for it.
            bool ties = share < 1 && is_triangle(*body) &&
                        std::abs(hit.m_closestHitFraction - share) * way.length() < AT_ONCE;
            if (ties ? met.face.y > touch->face.y : hit.m_closestHitFraction < share) *touch = met;
            if (hit.m_closestHitFraction < share) share = hit.m_closestHitFraction;
            touch->share = share;
        }
        return share < 1;
    });
}

bool dio_dynamics_overlap(DioDynamics *dynamics, const DioHull *hull, const DioTouchFilter *filter,
                          DioTouch *touch) {
    if (!dynamics || !dio::is_in_reach(*dynamics, hull->centre)) return false;
    return dio::unless_thrown([&] {
        Query query(*dynamics, *hull, btVector3(0, 0, 0), *filter);
        btScalar depth = 0;
        for (DioMass *body : query.found) {
            Nearby nearby(*body, query.start, query.reach);
            btVoronoiSimplexSolver simplex;
            btGjkEpaPenetrationDepthSolver penetration;
            btGjkPairDetector::ClosestPointInput input;
            input.m_transformA = query.from;
            input.m_transformB = nearby.place;
            btPointCollector nearest;
            btGjkPairDetector(query.shape.get(), nearby.shape(), &simplex, &penetration)
                .getClosestPoints(input, nearest, nullptr);
            if (!nearest.m_hasResult || !(-nearest.m_distance > depth)) continue;
            *touch = query.touch_of(body, nearest.m_pointInWorld, nearest.m_normalOnBInWorld);
            touch->depth = depth = -nearest.m_distance;
        }
        return depth > 0;
    });
}

size_t dio_dynamics_count_at(DioDynamics *dynamics, DioVec3 point) {
    struct Counter : btBroadphaseAabbCallback {
        size_t count = 0;
        bool process(const btBroadphaseProxy *) override {
            count++;
            return true;
        }
    } counter;
    if (dynamics && dio::is_in_reach(*dynamics, point))
        dynamics->broadphase.aabbTest(dynamics->inward(point), dynamics->inward(point), counter);
    return counter.count;
}
